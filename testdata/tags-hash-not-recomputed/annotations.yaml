resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#07da verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium hash_not_recomputed on guard#ec61
                  acts on content tagged fetch_doc without hashing what it received
                  sources: fetch_doc#07da
                  path: fetch_doc#07da > guard#ec61
            name: guard#ec61 verdict=flagged origin=external severity=medium rules=["hash_not_recomputed"]
            status: {}
