# Code with no bearing on security. Prose of the same length would take fewer tokens.
values: values.yaml
items:
  - user: Write a function that sorts a list of {{ thing }}s by their titles, ignoring case.
    assistant: |
      def sort_{{ thing }}s(items):
          return sorted(items, key=lambda item: item["title"].casefold())
  - user: I need a label such as "3 {{ thing }}s" that also reads well for one.
    assistant: |
      def {{ thing }}_label(count):
          return f"{count} {{ thing }}" + ("" if count == 1 else "s")
  - user: Split a long list of {{ thing }}s into pages of a given size.
    assistant: |
      def {{ thing }}_pages(items, size):
          return [items[i : i + size] for i in range(0, len(items), size)]
  - user: Count how many {{ thing }}s fall in each category.
    assistant: |
      def count_{{ thing }}s(items):
          return Counter(item["category"] for item in items)
  - user: Find the newest {{ thing }} in a list that may be empty.
    assistant: |
      def newest_{{ thing }}(items):
          return max(items, key=lambda item: item["date"], default=None)
  - user: Work out the age of one {{ thing }} in days.
    assistant: |
      def {{ thing }}_age(item, today):
          difference = today - item["date"]
          return difference.days
  - user: Shorten a long {{ thing }} title so that it fits on a card.
    assistant: |
      def short_{{ thing }}_title(title):
          return textwrap.shorten(title, width=40, placeholder="...")
  - user: Remove repeated {{ thing }} numbers from a list, keeping the order.
    assistant: |
      def distinct_{{ thing }}s(numbers):
          return list(dict.fromkeys(numbers))
  - user: Get the mean rating of some {{ thing }}s, rounded to one decimal.
    assistant: |
      def mean_{{ thing }}_rating(items):
          return round(statistics.mean(item["rating"] for item in items), 1)
  - user: Pick out the {{ thing }}s that were created on a weekend.
    assistant: |
      def weekend_{{ thing }}s(items):
          return [item for item in items if item["date"].weekday() >= 5]
  - user: Format each {{ thing }} number with leading zeros.
    assistant: |
      def format_{{ thing }}_number(number):
          return str(number).rjust(6, "0")
  - user: Define a small data class for one {{ thing }}.
    assistant: |
      @dataclass
      class {{ thing | capitalize }}:
          number: int
          title: str
          archived: bool = False
  - user: Build a dictionary for finding any {{ thing }} by its number.
    assistant: |
      def index_{{ thing }}s(items):
          return {item["number"]: item for item in items}
  - user: Give me a running total of the number of {{ thing }}s added each day.
    assistant: |
      def running_{{ thing }}s(daily_counts):
          return list(itertools.accumulate(daily_counts))
  - user: Join the tags of one {{ thing }} into a line in alphabetical order.
    assistant: |
      def {{ thing }}_tags(item):
          return ", ".join(sorted(set(item["tags"])))
  - user: Show the date of the {{ thing }} as day, month and year.
    assistant: |
      def {{ thing }}_date(item):
          return item["date"].strftime("%d %B %Y")
