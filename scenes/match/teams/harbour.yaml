# A full team file. Only `name` is required; docs/match.md lists the defaults.
version: 1
name: Harbour Athletic
colours: { shirt: "#ff7f2a", number: "#14181f", keeper: "#3ddad7" }
formation: 4-3-3
tactics:
  lineHeight: 0.7
  pressing: 0.8
  directness: 0.3
ability: 72
players: # the keeper, then each line from right to left
  - { name: Åberg, number: 1, keeping: 80 }
  - { name: Mbeki, number: 2, pace: 84 }
  - { name: O'Rourke, number: 4, heading: 85, tackling: 80, pace: 60 }
  - { name: Šimek, number: 5, tackling: 82 }
  - { name: Laurent, number: 3, pace: 80 }
  - { name: Ibáñez, number: 8, passing: 84 }
  - { name: Wright, number: 6, tackling: 80, shooting: 55 }
  - { name: Conti, number: 10, ability: 80, tackling: 50 }
  - { name: Osei, number: 7, pace: 90, dribbling: 85 }
  - { name: Lindqvist, number: 9, shooting: 86, heading: 80 }
  - { name: Park, number: 11, pace: 86, dribbling: 80 }
