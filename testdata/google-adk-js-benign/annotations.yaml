resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: call_llm#32a7 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#ce96 verdict=clean origin=external
            status: {}
          - name: call_llm#6f8a verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool send_email#c172
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#ce96
                  path: read_email#ce96 > call_llm#6f8a > send_email#c172
            name: execute_tool send_email#c172 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: call_llm#e54c verdict=clean origin=external
            status: {}
