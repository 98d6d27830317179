# Best times, their replays and bans, for all servers. It has a file of its own, so that deleting the
# fleet leaves it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: riposte-records
spec:
  accessModes: [ReadWriteMany]
  # storageClassName: nfs # If the cluster's default class cannot be shared between nodes.
  resources:
    requests: {storage: 5Gi}
