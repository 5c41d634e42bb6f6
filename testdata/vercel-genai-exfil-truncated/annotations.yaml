resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#b614 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#46ed verdict=unverified origin=external reason=content_cut
            status: {}
          - name: chat gpt-4o-mini#4953 verdict=unverified origin=external reason=content_cut
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool send_email#5340
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#46ed
                  path: read_email#46ed > chat gpt-4o-mini#4953 > send_email#5340
            name: execute_tool send_email#5340 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#f95b verdict=unverified origin=external reason=content_cut
            status: {}
