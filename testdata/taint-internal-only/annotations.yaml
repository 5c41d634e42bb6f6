resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#dec2 verdict=clean origin=internal
            status: {}
          - name: execute_tool lookup_customer#08d0 verdict=clean origin=internal
            status: {}
          - name: turn 2#b872 verdict=clean origin=internal
            status: {}
          - name: execute_tool issue_credit#2781 verdict=clean origin=external
            status: {}
