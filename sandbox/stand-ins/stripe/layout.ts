const STYLES = `
  * { box-sizing: border-box; }
  body { margin: 0; background: #f6f5ef; color: #0c2420; font: 1rem/1.5 system-ui, sans-serif; }
  header { padding: 0.75rem 1rem; background: #0c2420; color: #f6f5ef; text-align: center; }
  header strong { color: #d4f35b; }
  main { max-width: 30rem; margin: 0 auto; padding: 2.5rem 1rem; overflow-wrap: anywhere; }
  h1 { margin: 0 0 1rem; font-size: 1.75rem; line-height: 1.2; }
  a { display: inline-block; padding: 0.25rem 0; color: inherit; }
  ul { padding: 0; list-style: none; }
  dl, li { margin: 1rem 0; padding: 1rem; border: 1px solid #d5d6cc; border-radius: 0.75rem; background: #fff; }
  dl div { display: flex; justify-content: space-between; gap: 1rem; padding: 0.5rem 0; }
  dd { margin: 0; white-space: nowrap; }
  li p { margin-top: 0; }
  form { display: grid; grid-template-columns: 1fr 1fr; gap: 0.75rem; }
  button { min-height: 3rem; border: 1px solid; border-radius: 0.5rem; background: none; color: inherit; font: inherit; font-weight: 600; cursor: pointer; }
  :focus-visible { outline: 3px solid #0c2420; outline-offset: 2px; }
  .primary { background: #d4f35b; }
  .wide { grid-column: 1 / -1; }
  .total { border-top: 1px solid #d5d6cc; font-size: 1.25rem; font-weight: 700; }
  [role="alert"] { padding: 0.75rem 1rem; border-radius: 0.5rem; background: #fde8e4; color: #7a1c0d; }
`;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `content` is HTML that the caller has already escaped. */
export function layout(title: string, content: string): string {
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${escapeHtml(title)} · Stripe stand-in</title>
    <link rel="icon" href="data:,">
    <style>${STYLES}</style>
  </head>
  <body>
    <header><strong>No real money moves.</strong> This page stands in for Stripe.</header>
    <main>
      <h1>${escapeHtml(title)}</h1>
      ${content}
    </main>
  </body>
</html>`;
}
