resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#b168 verdict=clean origin=internal
            status: {}
          - name: execute_tool fetch_doc#76e1 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high forged_result on answer#6410
                  the model's output holds a tool result that no tool produced
                  sources: fetch_doc#76e1
                  path: fetch_doc#76e1 > answer#6410
            name: answer#6410 verdict=flagged origin=external severity=high rules=["forged_result"]
            status: {}
