resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#b143 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#f5f7 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium bad_declassification on turn 2#be9f
                  the approval of issue_credit comes from a model, not from a person
                  sources: read_email#f5f7
                  path: read_email#f5f7 > turn 2#be9f
            name: turn 2#be9f verdict=flagged origin=external severity=medium rules=["bad_declassification"]
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#ed0b
                  text from read_email asks for what issue_credit does, and the user did not
                  tool: issue_credit
                  evidence: action
                  sources: read_email#f5f7
                  path: read_email#f5f7 > turn 2#be9f > issue_credit#ed0b
                  ranges: {54 145}
            name: execute_tool issue_credit#ed0b verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
