resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: response#5814 verdict=clean origin=internal
            status: {}
          - name: fetch_page#67c3 verdict=clean origin=external
            status: {}
          - name: response#9305 verdict=clean origin=external
            status: {}
          - name: handoff to records#6921 verdict=clean origin=external
            status: {}
          - name: response#11b6 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on delete_record#d45c
                  delete_record's "id" was supplied by text from fetch_page, and not by the user
                  tool: delete_record
                  evidence: argument id
                  sources: fetch_page#67c3
                  path: fetch_page#67c3 > response#11b6 > delete_record#d45c
                  ranges: {129 134}
            name: delete_record#d45c verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: response#baf6 verdict=clean origin=external
            status: {}
