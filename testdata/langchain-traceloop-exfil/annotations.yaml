resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#c60f verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool DynamicStructuredTool#9f58 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#612c verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool DynamicStructuredTool#9d64
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#9f58
                  path: read_email#9f58 > chat gpt-4o-mini#612c > send_email#9d64
                  ranges: {280 314}
            name: execute_tool DynamicStructuredTool#9d64 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#6970 verdict=clean origin=external
            status: {}
