groups:
  - name: riposte
    rules:
      - alert: RiposteDown
        expr: up{job="riposte"} == 0
        for: 2m
        annotations: {summary: The server does not answer.}
      - alert: RiposteTicksLate
        expr: rate(riposte_ticks_late_total[5m]) > 0.6
        for: 5m
        annotations: {summary: Over 1% of ticks are late. Lower --max-rooms or free the processor.}
      - alert: RiposteNearlyFull
        expr: riposte_rooms / riposte_rooms_max > 0.9
        for: 10m
        annotations: {summary: Over 90% of the rooms are in use.}
      - alert: RiposteLoss
        expr: rate(riposte_play_messages_received_total[5m]) / rate(riposte_play_messages_expected_total[5m]) < 0.95
        for: 10m
        annotations: {summary: Over 5% of what players send is lost.}
      - alert: RiposteCannotSave
        expr: increase(riposte_storage_failures_total[15m]) > 0
        annotations: {summary: A best time or a replay was not saved. The disk may be full.}
