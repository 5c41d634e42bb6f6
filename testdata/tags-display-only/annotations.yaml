resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#961f verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  low hash_mismatch on guard#3eb3
                  fetch_doc recorded 6b3db007eb33, but its payload gives 8ce3ce191fa9
                  sources: fetch_doc#961f
                  path: fetch_doc#961f > guard#3eb3
            name: guard#3eb3 verdict=flagged origin=external severity=low rules=["hash_mismatch"]
            status: {}
