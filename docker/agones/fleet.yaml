apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: riposte
spec:
  replicas: 2
  scheduling: Packed
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - {name: game, containerPort: 7460, protocol: UDP, portPolicy: Dynamic}
      health: {initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 3}
      # Both capacities equal RIPOSTE_MAX_ROOMS.
      counters:
        rooms: {count: 0, capacity: 128}
      lists:
        codes: {capacity: 128}
      eviction:
        safe: Always
      template:
        spec:
          terminationGracePeriodSeconds: 310 # Longer than the drain.
          enableServiceLinks: false # Or a Service called riposte would set RIPOSTE_PORT.
          securityContext:
            fsGroup: 65532
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: server
              image: registry.example/riposte-server:0.3.0 # Where you pushed it.
              env:
                - {name: RIPOSTE_MAX_ROOMS, value: "128"}
                - {name: RIPOSTE_DRAIN_SECONDS, value: "300"}
                - {name: RIPOSTE_KEY_FILE, value: /key/server-key.json}
                - {name: RIPOSTE_LOG_FORMAT, value: json}
                - {name: RIPOSTE_RECORDS_DIR, value: /records}
              resources:
                requests: {cpu: "1", memory: 128Mi}
                limits: {memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: records, mountPath: /records}
                - {name: key, mountPath: /key, readOnly: true}
          volumes:
            - {name: data, emptyDir: {}} # The admin socket, and replays in progress.
            - {name: records, persistentVolumeClaim: {claimName: riposte-records}}
            - {name: key, secret: {secretName: riposte-key, defaultMode: 0440}}
