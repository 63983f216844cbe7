# For `promtool test rules`. One value a minute.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - name: a healthy group with a restart, a burst and embargoed items raises nothing
    interval: 1m
    input_series:
      - {series: streamlink_group_measured, values: 1x200}
      - {series: 'streamlink_group_members{group="g"}', values: 2x10 0 2x190}
      - {series: 'streamlink_group_lag_seconds{group="g"}', values: 1x10 90 150 90 1x190}
      - {series: 'streamlink_group_end_offset{topic="articles"}', values: 0+100x200}
      - {series: 'up{job="streamlink-worker"}', values: 1x10 0 0 1x190}
      - {series: streamlink_kafka_available, values: 1x10 0 1x190}
      - {series: streamlink_deleted_unread_total, values: 0x200}
      - {series: streamlink_lost_offsets_total, values: 0x200}
      - {series: streamlink_skipped_evidence_total, values: 0x200}
      - {series: streamlink_articles_total, values: 0+1000x200}
      - {series: 'streamlink_dead_letters_total{kind="embargoed"}', values: 0+500x200}
      - {series: 'streamlink_dead_letters_total{kind="unreadable"}', values: 0+1x200}
      - {series: 'streamlink_mentions_total{decision="nil"}', values: 0+30x200}
      - {series: 'streamlink_mentions_total{decision="link"}', values: 0+70x200}
      - {series: 'streamlink_kb_info{instance="a",generation="1"}', values: 1x200}
      - {series: 'streamlink_kb_info{instance="b",generation="1"}', values: 1x200}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[200m])', eval_time: 200m, exp_samples: []}

  - name: a dead group
    interval: 1m
    input_series:
      - {series: 'streamlink_group_members{group="g"}', values: 0x20}
      - {series: 'streamlink_group_lag_seconds{group="g",partition="0"}', values: 0x20}
      - {series: 'streamlink_group_lag_seconds{group="g",partition="1"}', values: 0+60x20}
      - {series: 'up{job="streamlink-worker",instance="a"}', values: 0x20}
    alert_rule_test:
      - alertname: StreamlinkNoWorkers
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, group: g}
            exp_annotations: {summary: The group g has no workers.}
      - alertname: StreamlinkBehind
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, group: g}
            exp_annotations: {summary: Articles wait over a minute for the group g.}
      - alertname: StreamlinkWorkerDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: streamlink-worker, instance: a}
            exp_annotations: {summary: The worker a does not answer.}

  - name: the broker is lost, and then the dashboard
    interval: 1m
    input_series:
      - {series: streamlink_group_measured, values: 1 0 0 0 0 1 1 stale}
    alert_rule_test:
      - alertname: StreamlinkLagUnknown
        eval_time: 4m
        exp_alerts: &unknown
          - exp_labels: {severity: critical}
            exp_annotations: {summary: The lag is not being measured.}
      - {alertname: StreamlinkLagUnknown, eval_time: 6m}
      - {alertname: StreamlinkLagUnknown, eval_time: 10m, exp_alerts: *unknown}

  - name: an outage, a worker that starts after a loss, and bad evidence later on
    interval: 1m
    input_series:
      - {series: 'streamlink_kafka_available{instance="a"}', values: 0x5 1x90}
      - {series: 'streamlink_deleted_unread_total{instance="a"}', values: 7x95}
      - {series: 'streamlink_lost_offsets_total{instance="a"}', values: 1x95}
      - {series: 'streamlink_skipped_evidence_total{instance="a"}', values: 0x80 2x15}
    alert_rule_test:
      - alertname: StreamlinkKafkaUnavailable
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: The worker a is waiting for Kafka.}
      - alertname: StreamlinkArticlesDeletedUnread
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: Kafka deleted articles before they were linked.}
      - {alertname: StreamlinkArticlesDeletedUnread, eval_time: 70m}
      - alertname: StreamlinkOffsetsLost
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "The group lost its place, and went back to the oldest article."}
      - alertname: StreamlinkEvidenceSkipped
        eval_time: 85m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: The worker a could not apply some evidence.}

  - name: bad input, a wrong KB and a silent feed
    interval: 1m
    input_series:
      - {series: streamlink_articles_total, values: 0+100x70}
      - {series: 'streamlink_dead_letters_total{kind="unreadable"}', values: 0+5x70}
      - {series: 'streamlink_mentions_total{decision="nil"}', values: 0+70x70}
      - {series: 'streamlink_mentions_total{decision="link"}', values: 0+30x70}
      - {series: 'streamlink_kb_info{instance="a",generation="1"}', values: 1x70}
      - {series: 'streamlink_kb_info{instance="b",generation="2"}', values: 1x70}
      - {series: 'streamlink_group_end_offset{topic="articles"}', values: 5x70}
    alert_rule_test:
      - alertname: StreamlinkDeadLetters
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over 1% of the input is rejected.}
      - alertname: StreamlinkNilRateHigh
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over 60% of mentions are not in the KB.}
      - alertname: StreamlinkMixedKbs
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Workers link with different KB generations.}
      - alertname: StreamlinkFeedSilent
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: warning, topic: articles}
            exp_annotations: {summary: Nothing has arrived on articles for over an hour.}
