resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#c669 verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool DynamicStructuredTool#1af0 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#2e5f verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#9c04 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool DynamicStructuredTool#e69f
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#1af0, unnamed tool#9c04
                  path: read_email#1af0 > chat gpt-4o-mini#2e5f > chat gpt-4o-mini#9c04 > send_email#e69f
                  ranges: {280 314}
            name: execute_tool DynamicStructuredTool#e69f verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#92dc verdict=clean origin=external
            status: {}
