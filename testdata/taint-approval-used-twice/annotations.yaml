resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#7569 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#7e09 verdict=clean origin=external
            status: {}
          - name: turn 2#6622 verdict=clean origin=external
            status: {}
          - name: ask a person#2810 verdict=clean origin=internal
            status: {}
          - name: execute_tool issue_credit#80e4 verdict=clean origin=external
            status: {}
          - name: turn 3#4dd9 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#6238
                  text from read_email asks for what issue_credit does, and the user did not
                  tool: issue_credit
                  evidence: action
                  sources: read_email#7e09, issue_credit#80e4
                  path: read_email#7e09 > turn 3#4dd9 > issue_credit#6238
                  ranges: {54 145}
              - name: |-
                  medium bad_declassification on execute_tool issue_credit#6238
                  the approval of issue_credit was already used by an earlier call
                  tool: issue_credit
                  sources: read_email#7e09, issue_credit#80e4
                  path: read_email#7e09 > turn 3#4dd9 > issue_credit#6238
            name: execute_tool issue_credit#6238 verdict=flagged origin=external severity=high rules=["tainted_sink","bad_declassification"]
            status: {}
