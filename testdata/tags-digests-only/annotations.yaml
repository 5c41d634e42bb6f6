resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#2052 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  high hash_mismatch on guard#4d0e
                  fetch_doc recorded 6b3db007eb33, but its received_sha256 gives 8ce3ce191fa9
                  sources: fetch_doc#2052
                  path: fetch_doc#2052 > guard#4d0e
            name: guard#4d0e verdict=flagged origin=external severity=high rules=["hash_mismatch"]
            status: {}
