apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: riposte
spec:
  fleetName: riposte
  policy:
    type: Counter
    counter: # In rooms.
      key: rooms
      bufferSize: 128
      minCapacity: 256
      maxCapacity: 12800
