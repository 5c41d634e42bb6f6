resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: ai.generateText.doGenerate#cf01 verdict=clean origin=internal
            status: {}
          - name: ai.toolCall#4063 verdict=clean origin=external
            status: {}
          - name: ai.generateText.doGenerate#457a verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on ai.toolCall#b970
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#4063
                  path: read_email#4063 > ai.generateText.doGenerate#457a > send_email#b970
            name: ai.toolCall#b970 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: ai.generateText.doGenerate#5fed verdict=clean origin=external
            status: {}
