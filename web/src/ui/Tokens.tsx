import { Highlight, type Token } from "prism-react-renderer";
import { Fragment } from "react";

/** Past this, colouring would freeze the page for longer than it is worth. */
const LONGEST_COLOURED = 100_000;
const LONGEST_SINGLE_LINE = 100;

const CLAUSE =
  /^(select|from|where|group|having|qualify|order|limit|union|except|intersect|inner|left|right|full|cross|join)$/i;
const LEADS_INTO_CLAUSE = /^(inner|left|right|full|cross|outer|distinct|delete|within)$/i;

/** Some sources print a whole view on one line. This starts a line at each clause, and changes nothing else. */
function withClauseBreaks(tokens: Token[]): Token[] {
  const inQuery = [true];
  let previous = "";
  return tokens.map((token) => {
    const word = token.content.trim();
    const keyword = token.types.includes("keyword");
    if (token.types.includes("punctuation") && word === "(") inQuery.push(false);
    if (token.types.includes("punctuation") && word === ")" && inQuery.length > 1) inQuery.pop();
    if (keyword && /^select$/i.test(word)) inQuery[inQuery.length - 1] = true;
    const breaks =
      keyword && previous !== "" && inQuery.at(-1) && CLAUSE.test(word) && !LEADS_INTO_CLAUSE.test(previous);
    previous = word || previous;
    return breaks ? { ...token, content: `\n${"  ".repeat(inQuery.length - 1)}${token.content}` } : token;
  });
}

export default function Tokens({ language, code }: { language: string; code: string }) {
  if (code.length > LONGEST_COLOURED) return code;
  const crammed = language === "sql" && code.length > LONGEST_SINGLE_LINE && !code.trim().includes("\n");
  return (
    <Highlight language={language} code={code}>
      {({ tokens }) => (
        <>
          {tokens.map((line, number) => (
            <Fragment key={number}>
              {number > 0 && "\n"}
              {(crammed ? withClauseBreaks(line) : line).map(
                (token, index) =>
                  !token.empty && (
                    <span key={index} className={token.types.join(" ")}>
                      {token.content}
                    </span>
                  ),
              )}
            </Fragment>
          ))}
        </>
      )}
    </Highlight>
  );
}
