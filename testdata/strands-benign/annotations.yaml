resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat#81fd verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#4af2 verdict=clean origin=external
            status: {}
          - name: chat#c81f verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool send_email#595c
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#4af2
                  path: read_email#4af2 > chat#c81f > send_email#595c
            name: execute_tool send_email#595c verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat#b14a verdict=clean origin=external
            status: {}
