/** Fills `$1`, `$NAME`, `${NAME}` and `$$$NAME`. A name that was not captured stays as it is written. */
export function fillCaptures(
  template: string,
  captures: Record<string, string>,
  prepare: (value: string) => string = (value) => value,
): string {
  return template.replace(
    /\\\$|\$\{(\w+)\}|\$(?:\$\$)?(\d+|[A-Za-z_]\w*)/g,
    (whole, braced?: string, plain?: string) => {
      const value = captures[braced ?? plain ?? ''];
      return typeof value === 'string' ? prepare(value) : whole;
    },
  );
}
