package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HighlighterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cust ord           | customerOrders          | [cust]omer[Ord]ers
            customerord        | stg_customer_orders     | stg_[customer_ord]ers
            sales.orders       | orders                  | [orders]
            company            | Two companies           | Two [companies]
            invocies           | paid_invoices           | paid_[invoices]
            custmerorders      | customer_orders         | [customer_orders]
            cart               | cart or card            | [cart] or card
            cafe               | Le Café                 | Le [Café]
            gros               | Größe                   | [Größe]
            注文               | 顧客注文履歴            | 顧客[注文]履歴
            script tag:alert   | <script>alert</script>  | <[script]>alert</[script]>
            price of item      | 😀 Price of an item     | 😀 [Price] of an [item]
            ''                 | orders                  | orders
            """)
    void marks(String searchText, String text, String expected) {
        Highlight highlight = Highlighter.of(searchText).highlight(text);

        StringBuilder marked = new StringBuilder(highlight.text());
        for (int index = highlight.ranges().size() - 1; index >= 0; index--) {
            Highlight.Range range = highlight.ranges().get(index);
            marked.insert(range.end(), ']').insert(range.start(), '[');
        }
        assertThat(marked).hasToString(expected);
    }
}
