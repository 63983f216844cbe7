# One machine: Kafka, two workers, the sink, the dashboard, Prometheus and Grafana.
# All ports are published on loopback.
# Set STREAMLINK_TOKEN, GRAFANA_PASSWORD, and either KB_DIR (a KB folder) or KB=starter.
name: streamlink

x-streamlink: &streamlink
  build: {context: .., dockerfile: deploy/Dockerfile}
  environment:
    STREAMLINK_BROKER: kafka:19092
    STREAMLINK_KB: ${KB:-/kb}
  depends_on:
    kafka: {condition: service_healthy}
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-kb: &kb {type: bind, source: "${KB_DIR:-./kb}", target: /kb, read_only: true, bind: {create_host_path: true}}

x-database: &database "database:/home/streamlink/database"

x-probe: &probe
  test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]
  interval: 10s
  start_period: 3m

services:
  kafka:
    image: apache/kafka:4.1.1
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:19093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: INSIDE://0.0.0.0:19092,HOST://0.0.0.0:9092,CONTROLLER://127.0.0.1:19093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 20s
      start_period: 1m
    restart: unless-stopped

  worker:
    <<: *streamlink
    # The dashboard shows the headlines and the text that the records carry.
    command: [worker, --include-text, --state, /home/streamlink/state, --host, 0.0.0.0, --port, "8080"]
    deploy: {replicas: 2}
    volumes:
      - *kb
      - /home/streamlink/state # unnamed, so each replica has its own
    healthcheck: *probe
    stop_grace_period: 45s

  sink:
    <<: *streamlink
    command: [sink, --db, /home/streamlink/database/news.db]
    volumes: [*database]

  dashboard:
    <<: *streamlink
    command:
      [serve, --db, /home/streamlink/database/news.db,
       --host, 0.0.0.0, --port, "8080", --token-file, /run/secrets/token]
    ports: ["127.0.0.1:8080:8080"]
    volumes: [*kb, *database]
    secrets: [token]
    healthcheck: *probe

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    secrets: [token]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana-password
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/streamlink.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/streamlink.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/streamlink.json:ro
    secrets: [grafana-password]
    restart: unless-stopped

secrets:
  token: {environment: STREAMLINK_TOKEN}
  grafana-password: {environment: GRAFANA_PASSWORD}

volumes:
  database:
  kafka:
  prometheus:
