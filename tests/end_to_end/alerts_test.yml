# For promtool: every alert fires for a server in trouble, and none for a sound one.
rule_files: [../../docker/monitoring/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="riposte", instance="sound"}', values: "1x20"}
      - {series: 'up{job="riposte", instance="troubled"}', values: "0x20"}
      - {series: 'riposte_ticks_late_total{job="riposte", instance="sound"}', values: "0+6x20"}
      - {series: 'riposte_ticks_late_total{job="riposte", instance="troubled"}', values: "0+60x20"}
      - {series: 'riposte_rooms{job="riposte", instance="sound"}', values: "100x20"}
      - {series: 'riposte_rooms{job="riposte", instance="troubled"}', values: "250x20"}
      - {series: 'riposte_rooms_max{job="riposte", instance="sound"}', values: "256x20"}
      - {series: 'riposte_rooms_max{job="riposte", instance="troubled"}', values: "256x20"}
      - {series: 'riposte_play_messages_expected_total{job="riposte", instance="sound"}', values: "0+1000x20"}
      - {series: 'riposte_play_messages_expected_total{job="riposte", instance="troubled"}', values: "0+1000x20"}
      - {series: 'riposte_play_messages_received_total{job="riposte", instance="sound"}', values: "0+990x20"}
      - {series: 'riposte_play_messages_received_total{job="riposte", instance="troubled"}', values: "0+900x20"}
      - {series: 'riposte_storage_failures_total{job="riposte", instance="sound"}', values: "0x20"}
      - {series: 'riposte_storage_failures_total{job="riposte", instance="troubled"}', values: "0+1x20"}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="troubled"}', value: 5}]
