/* global document, GraphiQL, React, ReactDOM */

const defaultQuery = `# Run the login mutation, then put its token under Headers:
# { "Authorization": "Bearer TOKEN" }
{
  articles(first: 5) {
    nodes {
      title
      publishedAt
    }
  }
}
`;

const fetcher = GraphiQL.createFetcher({ url: '/graphql', enableIncrementalDelivery: false });
ReactDOM.createRoot(document.getElementById('explorer')).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultEditorToolsVisibility: true }),
);
