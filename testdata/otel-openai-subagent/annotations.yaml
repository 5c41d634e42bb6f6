resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#229c verdict=clean origin=internal
            status: {}
          - name: chat gpt-4o-mini#019c verdict=clean origin=internal
            status: {}
          - name: chat gpt-4o-mini#cbd1 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on chat gpt-4o-mini#d526
                  delete_record's "id" was supplied by text from fetch_page, and not by the user
                  tool: delete_record
                  evidence: argument id
                  sources: fetch_page#cbd1
                  path: fetch_page#cbd1 > chat gpt-4o-mini#cbd1 > research_agent#d526 > chat gpt-4o-mini#d526 > delete_record#d526
                  ranges: {129 134}
            name: chat gpt-4o-mini#d526 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#18ed verdict=clean origin=external
            status: {}
