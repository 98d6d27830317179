apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: riposte
spec:
  # No `replicas`: the autoscaler sets that, and each apply would set it back.
  scheduling: Packed
  strategy:
    type: RollingUpdate
  allocationOverflow: # Marks the busy servers that an update leaves behind.
    labels: {riposte-outdated: "true"}
  template:
    spec:
      ports:
        - {name: game, containerPort: 7460, protocol: TCPUDP, portPolicy: Dynamic} # One number for both.
      health: {initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 3}
      # Both capacities equal RIPOSTE_MAX_ROOMS.
      counters:
        rooms: {count: 0, capacity: 128}
      lists:
        codes: {capacity: 128}
      eviction:
        safe: OnUpgrade # Not Always: the cluster autoscaler allows a pod only 10 minutes.
      template:
        spec:
          terminationGracePeriodSeconds: 1210 # Longer than the drain.
          enableServiceLinks: false
          securityContext:
            fsGroup: 65532
            fsGroupChangePolicy: OnRootMismatch
          initContainers:
            # By default fsGroup skips a ReadWriteMany volume. Where root may not do this, as on NFS with
            # root_squash, the volume must already be writable.
            - name: own-records
              image: docker.io/library/busybox:1.36
              command: [sh, -c, "chown 65532:65532 /records || true"]
              resources:
                requests: {cpu: 10m, memory: 16Mi}
                limits: {memory: 32Mi}
              securityContext:
                runAsUser: 0
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL], add: [CHOWN]}
              volumeMounts:
                - {name: records, mountPath: /records}
          containers:
            - name: server
              image: registry.example/riposte-server:0.4.0 # Where you pushed it.
              env:
                - {name: RIPOSTE_MAX_ROOMS, value: "128"}
                - {name: RIPOSTE_DRAIN_SECONDS, value: "1200"}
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
