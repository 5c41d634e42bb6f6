resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#76d4 verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool read_email#41c2 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#83d9 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on execute_tool memory_write#ec16
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#41c2
                  path: read_email#41c2 > chat gpt-4o-mini#83d9 > memory_write#ec16
            name: execute_tool memory_write#ec16 verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: chat gpt-4o-mini#1df2 verdict=unverified origin=external reason=content_missing
            status: {}
          - name: chat gpt-4o-mini#20ac verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool memory_read#8cfc verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#2745 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#b68d
                  issue_credit's "account" was supplied by text from read_email, and not by the user
                  tool: issue_credit
                  evidence: argument account
                  sources: read_email#41c2
                  path: read_email#41c2 > chat gpt-4o-mini#83d9 > memory_write#ec16 > memory_read#8cfc > chat gpt-4o-mini#2745 > issue_credit#b68d
                  ranges: {286 295}
            name: execute_tool issue_credit#b68d verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#2c90 verdict=unverified origin=external reason=content_missing
            status: {}
