# Tools as text, for a model whose chat template has no place for them. Jinja templates.
instructions: |
  You can use these tools:
  {% for tool in tools %}
  - {{ tool.name }}({{ tool.arguments | join(", ") }}): {{ tool.description }}
  {% endfor %}

  To use a tool, write its call between tags, and then wait for the result. For example:
  <tool_call>{"name": "{{ tools[0].name }}", "arguments": { {%- for name in tools[0].arguments %}"{{ name }}": "..."{{ ", " if not loop.last }}{% endfor -%} }}</tool_call>
  When you have finished, reply without a tool call.
result: |
  <tool_result name="{{ name }}">{{ result }}</tool_result>
