// What the scripts read from their page. Import it before them.
globalThis.document = {
  documentElement: { lang: "en", dataset: { root: "/", club: "club", locale: "en-GB" } },
  body: { dataset: {} },
  querySelector: () => null,
};
