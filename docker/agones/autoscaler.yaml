apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: riposte
spec:
  fleetName: riposte
  policy:
    # In servers. A buffer of rooms would count the free ones of draining and outdated servers, which nobody can have.
    type: Buffer
    buffer:
      bufferSize: 1
      minReplicas: 2
      maxReplicas: 100
