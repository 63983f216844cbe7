# For deploy/compose.yaml. The alerts expect these two job names.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: streamlink-worker
    dns_sd_configs:
      - {names: [worker], type: A, port: 8080}

  - job_name: streamlink-dashboard
    authorization: {credentials_file: /run/secrets/token}
    static_configs:
      - targets: ["dashboard:8080"]
