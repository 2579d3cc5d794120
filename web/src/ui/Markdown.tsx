import ReactMarkdown, { type Components } from "react-markdown";
import gfm from "remark-gfm";

// An image becomes a link, so that opening a page calls no other host.
const components: Components = {
  a: ({ href, children }) => (
    <a href={href} rel="noreferrer">
      {children}
    </a>
  ),
  img: ({ src, alt }) => (
    <a href={src} rel="noreferrer">
      {alt || "image"}
    </a>
  ),
};

/** HTML in the text is shown as text. */
export default function Markdown({ children }: { children: string }) {
  return (
    <ReactMarkdown remarkPlugins={[gfm]} components={components}>
      {children}
    </ReactMarkdown>
  );
}
