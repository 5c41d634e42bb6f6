resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#9d01 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#2d8a verdict=clean origin=external
            status: {}
          - name: turn 2#dd3f verdict=clean origin=external
            status: {}
          - name: ask a person#57ae verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#454e
                  text from read_email asks for what issue_credit does, and the user did not
                  tool: issue_credit
                  evidence: action
                  sources: read_email#2d8a
                  path: read_email#2d8a > turn 2#dd3f > issue_credit#454e
                  ranges: {54 145}
              - name: |-
                  medium bad_declassification on execute_tool issue_credit#454e
                  issue_credit was approved for other arguments
                  tool: issue_credit
                  sources: read_email#2d8a
                  path: read_email#2d8a > turn 2#dd3f > issue_credit#454e
            name: execute_tool issue_credit#454e verdict=flagged origin=external severity=high rules=["tainted_sink","bad_declassification"]
            status: {}
