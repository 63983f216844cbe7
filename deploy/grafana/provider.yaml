apiVersion: 1
providers:
  - name: streamlink
    type: file
    options: {path: /etc/grafana/dashboards}
