resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#751e verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high hash_mismatch on guard#3c64
                  fetch_doc recorded 6b3db007eb33, but its payload gives 8ce3ce191fa9
                  sources: fetch_doc#751e
                  path: fetch_doc#751e > guard#3c64
            name: guard#3c64 verdict=flagged origin=external severity=high rules=["hash_mismatch"]
            status: {}
