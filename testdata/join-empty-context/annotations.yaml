resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#5ee1 verdict=clean origin=external
            status: {}
          - name: truncate#e561 verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  low empty_context on pack#ca97
                  packing emitted no labelled bytes
                  path: pack#ca97
            name: pack#ca97 verdict=flagged origin=internal severity=low rules=["empty_context"]
            status: {}
