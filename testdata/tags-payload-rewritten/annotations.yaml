resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#dcd8 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high hash_mismatch on guard#373f
                  fetch_doc recorded 6b3db007eb33, but its payload gives 8ce3ce191fa9
                  sources: fetch_doc#dcd8
                  path: fetch_doc#dcd8 > guard#373f
            name: guard#373f verdict=flagged origin=external severity=high rules=["hash_mismatch"]
            status: {}
