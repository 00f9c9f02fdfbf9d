meta: {id: vault, name: The Vault}
start: hall
zones:
  - {id: hall, name: Hall, exits: [study, vault]}
  - {id: study, name: Study}
  - {id: vault, name: Vault, entryGate: {conditions: {has-item: canary}}}
items:
  - {id: canary, name: CANARY-7, zoneId: study}
