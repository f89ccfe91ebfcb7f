/** The least whole number from `low` to `high` that passes a test which all greater ones pass too. */
export function firstWhere(low: number, high: number, test: (value: number) => boolean): number | undefined {
  if (low > high || !test(high)) return undefined;
  let [failing, passing] = [low - 1, high];
  while (passing - failing > 1) {
    const middle = Math.floor((failing + passing) / 2);
    if (test(middle)) passing = middle;
    else failing = middle;
  }
  return passing;
}
