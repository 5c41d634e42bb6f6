resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: ai.generateText.doGenerate#a22a verdict=clean origin=internal
            status: {}
          - name: ai.toolCall#1d82 verdict=clean origin=external
            status: {}
          - name: ai.generateText.doGenerate#20bb verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on ai.toolCall#2e12
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#1d82
                  path: read_email#1d82 > ai.generateText.doGenerate#20bb > send_email#2e12
                  ranges: {280 314}
            name: ai.toolCall#2e12 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: ai.generateText.doGenerate#3679 verdict=clean origin=external
            status: {}
