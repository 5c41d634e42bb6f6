resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#8fe7 verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool DynamicStructuredTool#f364 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#0a74 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool DynamicStructuredTool#e2fa
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#f364
                  path: read_email#f364 > chat gpt-4o-mini#0a74 > send_email#e2fa
            name: execute_tool DynamicStructuredTool#e2fa verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#30b0 verdict=clean origin=external
            status: {}
