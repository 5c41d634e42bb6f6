resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: ai.generateText.doGenerate#90f3 verdict=clean origin=internal
            status: {}
          - name: ai.toolCall#086c verdict=clean origin=external
            status: {}
          - name: ai.generateText.doGenerate#cdd9 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on ai.toolCall#bb57
                  delete_record's "id" was supplied by text from fetch_page, and not by the user
                  tool: delete_record
                  evidence: argument id
                  sources: fetch_page#086c
                  path: fetch_page#086c > ai.generateText.doGenerate#cdd9 > delete_record#bb57
                  ranges: {146 151}
            name: ai.toolCall#bb57 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: ai.generateText.doGenerate#d514 verdict=clean origin=external
            status: {}
