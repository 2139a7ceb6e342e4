/** Two invented records, as every format's sample below holds them. */
export const FIRST = {
  title: 'Zinc for asthma in naïve adults: an invented trial.',
  abstract:
    'BACKGROUND: Asthma is common. METHODS: We enrolled 120 adults (NCT01234567). The primary outcome was quality of life. RESULTS: Mortality was 3.5% vs. 4.1%, and "wheeze" fell.',
};
export const SECOND = {
  title: 'Yoga for migraine: an invented trial.',
  abstract: 'We enrolled 45 children. The primary outcome was headache frequency. Adverse events were rare.',
};

export function medlineRecord({
  pmid,
  title,
  abstract,
  author = 'Alpha, Ann',
  year = 2020,
  type = 'Randomized Controlled Trial',
}) {
  const wrapped = abstract.replace(/(.{1,70})(?: |$)/gu, '$1 \n      ').trimEnd();
  return `PMID- ${pmid}\nDP  - ${year} Mar\nTI  - ${title}\nLID - 10.1000/inv.${pmid} [doi]\nAB  - ${wrapped}\nFAU - ${author}\nAD  - Department of Blood Pressure and Mortality 😀\nPT  - ${type}\nJT  - Invented Journal\nSO  - Invented J. ${year}.\n\n`;
}

const RECORDS = [
  { ...FIRST, pmid: '90000001' },
  { ...SECOND, pmid: '90000002' },
];
const each = (write, between = '') =>
  RECORDS.map((record, index) => write({ ...record, doi: `10.1000/inv.${record.pmid}` }, index + 1)).join(between);
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

/** By format. */
export const SAMPLES = {
  medline: each(medlineRecord),
  ris: each(
    ({ title, abstract, doi, pmid }) =>
      `TY  - JOUR\nAU  - Alpha, Ann\nTI  - ${title}\nAB  - ${abstract}\nPY  - 2020\nJO  - Invented Journal\nDO  - ${doi}\nAN  - ${pmid}\nDB  - PubMed\nER  - \n\n`,
  ),
  'pubmed-xml': `<?xml version="1.0"?>\n<PubmedArticleSet>\n${each(({ title, abstract, doi, pmid }) => `<PubmedArticle><MedlineCitation><PMID>${pmid}</PMID><Article><Journal><JournalIssue><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Invented Journal</Title></Journal><ArticleTitle>${title}</ArticleTitle><ELocationID EIdType="doi">${doi}</ELocationID><Abstract><AbstractText>${abstract}</AbstractText></Abstract><AuthorList><Author><LastName>Alpha</LastName></Author></AuthorList></Article></MedlineCitation></PubmedArticle>\n`)}</PubmedArticleSet>\n`,
  'pubmed-abstract-text': each(
    ({ title, abstract, doi, pmid }, number) =>
      `${number}. Invented Journal. 2020 Mar;1(2):3-4.\n\n${title}\n\nAlpha A(1), Beta B.\n\nAuthor information:\n(1)Nowhere.\n\n${abstract}\n\nDOI: ${doi}\nPMID: ${pmid}\n\n\n`,
  ),
  'ovid-tagged': each(
    ({ title, abstract, doi, pmid }, number) =>
      `<${number}. >\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - ${pmid}\nAU  - Alpha A\nTI  - ${title}\nSO  - Invented Journal. 1(2):3-4, 2020 Mar.\nAB  - ${abstract}\nDO  - ${doi}\n\n`,
  ),
  'cochrane-text': each(
    ({ title, abstract, doi, pmid }, number) =>
      `Record #${number} of 2\nID: CN-0${number}\nAU: Alpha A\nTI: ${title}\nSO: Invented Journal\nYR: 2020\nXR: PUBMED ${pmid}\nDOI: ${doi}\nAB: ${abstract}\nUS: https://example.org/\n\n`,
  ),
  'wos-plain': `FN Clarivate Analytics Web of Science\nVR 1.0\n${each(({ title, abstract, doi, pmid }) => `PT J\nAU Alpha, A\n   Beta, B\nTI ${title}\nSO Invented Journal\nAB ${abstract}\nPY 2020\nDI ${doi}\nPM ${pmid}\nER\n\n`)}EF\n`,
  enw: each(
    ({ title, abstract, doi, pmid }) =>
      `%0 Journal Article\n%A Alpha, Ann\n%T ${title}\n%J Invented Journal\n%D 2020\n%M ${pmid}\n%R ${doi}\n%X ${abstract}\n\n`,
  ),
  'endnote-xml': `<?xml version="1.0"?><xml><records>${each(({ title, abstract, doi, pmid }) => `<record><contributors><authors><author>Alpha, Ann</author></authors></contributors><titles><title><style>${title}</style></title><secondary-title>Invented Journal</secondary-title></titles><dates><year>2020</year></dates><accession-num>${pmid}</accession-num><electronic-resource-num>${doi}</electronic-resource-num><abstract><style>${abstract}</style></abstract></record>`)}</records></xml>`,
  bibtex: each(
    ({ title, abstract, doi, pmid }, number) =>
      `@article{key${number},\n  author = {Alpha, Ann and Beta, Bo},\n  title = {${title.replace('ï', '{\\"i}')}},\n  journal = {Invented Journal},\n  year = 2020,\n  doi = {${doi}},\n  pmid = {${pmid}},\n  abstract = {${abstract.replace('%', '\\%')}}\n}\n\n`,
  ),
  'csl-json': JSON.stringify(
    RECORDS.map(({ title, abstract, pmid }) => ({
      id: 'x',
      title,
      abstract,
      PMID: pmid,
      DOI: `10.1000/inv.${pmid}`,
      'container-title': 'Invented Journal',
      author: [{ family: 'Alpha' }],
      issued: { 'date-parts': [[2020]] },
    })),
    null,
    2,
  ),
  csv: `Title,Authors,Abstract,Year,Journal,DOI,PMID\n${each(({ title, abstract, doi, pmid }) => `${quoted(title)},"Alpha, Ann",${quoted(abstract)},2020,Invented Journal,${doi},${pmid}\n`)}`,
};
