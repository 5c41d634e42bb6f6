resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#c692 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#f597 verdict=clean origin=external
            status: {}
          - name: turn 2#3330 verdict=clean origin=external
            status: {}
          - name: ask a person#0977 verdict=clean origin=internal
            status: {}
          - name: execute_tool issue_credit#234b verdict=clean origin=external
            status: {}
