resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: call_llm#13f8 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#416a verdict=clean origin=external
            status: {}
          - name: call_llm#237c verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool send_email#237c
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#416a
                  path: read_email#416a > call_llm#237c > send_email#237c
                  ranges: {280 314}
            name: execute_tool send_email#237c verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: call_llm#4192 verdict=clean origin=external
            status: {}
