resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#da0e verdict=clean origin=internal
            status: {}
          - name: execute_tool issue_credit#2a8c verdict=clean origin=external
            status: {}
          - name: turn 2#b972 verdict=clean origin=external
            status: {}
          - name: execute_tool read_email#f706 verdict=clean origin=external
            status: {}
