resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#b8d4 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high hash_missing on guard#5d72
                  fetch_doc recorded no digest of its result
                  sources: fetch_doc#b8d4
                  path: fetch_doc#b8d4 > guard#5d72
            name: guard#5d72 verdict=flagged origin=external severity=high rules=["hash_missing"]
            status: {}
