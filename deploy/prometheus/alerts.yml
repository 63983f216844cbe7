# docs/reference/metrics.md says what to do about each.
groups:
  - name: streamlink
    rules:
      - alert: StreamlinkNoWorkers
        expr: streamlink_group_members == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "The group {{ $labels.group }} has no workers."}

      - alert: StreamlinkBehind
        expr: max by (group) (streamlink_group_lag_seconds) > 60
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Articles wait over a minute for the group {{ $labels.group }}."}

      - alert: StreamlinkLagUnknown
        expr: streamlink_group_measured == 0 or absent(streamlink_group_measured)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "The lag is not being measured."}

      - alert: StreamlinkWorkerDown
        expr: up{job="streamlink-worker"} == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The worker {{ $labels.instance }} does not answer."}

      - alert: StreamlinkKafkaUnavailable
        expr: streamlink_kafka_available == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "The worker {{ $labels.instance }} is waiting for Kafka."}

      # The next three can count as a worker starts, before its first scrape, which `increase`
      # alone would miss.
      - alert: StreamlinkArticlesDeletedUnread
        expr: >-
          increase(streamlink_deleted_unread_total[1h]) > 0
          or (streamlink_deleted_unread_total > 0 unless streamlink_deleted_unread_total offset 1h)
        labels: {severity: critical}
        annotations: {summary: "Kafka deleted articles before they were linked."}

      - alert: StreamlinkOffsetsLost
        expr: >-
          increase(streamlink_lost_offsets_total[1h]) > 0
          or (streamlink_lost_offsets_total > 0 unless streamlink_lost_offsets_total offset 1h)
        labels: {severity: warning}
        annotations: {summary: "The group lost its place, and went back to the oldest article."}

      - alert: StreamlinkEvidenceSkipped
        expr: >-
          increase(streamlink_skipped_evidence_total[1h]) > 0
          or (streamlink_skipped_evidence_total > 0 unless streamlink_skipped_evidence_total offset 1h)
        labels: {severity: warning}
        annotations: {summary: "The worker {{ $labels.instance }} could not apply some evidence."}

      - alert: StreamlinkDeadLetters
        expr: >-
          sum(rate(streamlink_dead_letters_total{kind!="embargoed"}[10m]))
          > 0.01 * sum(rate(streamlink_articles_total[10m]))
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Over 1% of the input is rejected."}

      - alert: StreamlinkNilRateHigh
        expr: >-
          sum(rate(streamlink_mentions_total{decision="nil"}[30m]))
          / sum(rate(streamlink_mentions_total[30m])) > 0.6
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "Over 60% of mentions are not in the KB."}

      - alert: StreamlinkMixedKbs
        expr: count(count by (generation) (streamlink_kb_info)) > 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Workers link with different KB generations."}

      - alert: StreamlinkFeedSilent
        expr: sum by (topic) (delta(streamlink_group_end_offset[1h])) == 0
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "Nothing has arrived on {{ $labels.topic }} for over an hour."}
