# One room, on the fullest server that has space and is staying. `allocate` fills in the code.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - {type: Counter, key: rooms, order: Ascending}
  selectors:
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: riposte}
      matchExpressions:
        - {key: agones.dev/sdk-draining, operator: DoesNotExist}
        - {key: riposte-outdated, operator: DoesNotExist}
      counters: {rooms: {minAvailable: 1}}
      lists: {codes: {minAvailable: 1}}
    - gameServerState: Ready
      matchLabels: {agones.dev/fleet: riposte}
      matchExpressions:
        - {key: agones.dev/sdk-draining, operator: DoesNotExist}
        - {key: riposte-outdated, operator: DoesNotExist}
      counters: {rooms: {minAvailable: 1}}
      lists: {codes: {minAvailable: 1}}
  counters:
    rooms: {action: Increment, amount: 1}
  lists:
    codes: {addValues: ["ROOM_CODE"]}
