package io.taruca.check;

import io.taruca.common.ErrorCode;
import io.taruca.data.Batch;
import io.taruca.data.Row;
import io.taruca.definition.Severity;
import io.taruca.definition.SqlRule;
import io.taruca.definition.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Holds typed rows to the table's {@link TableDefinition#rowRules}, on one thread. */
public final class RowRules {
    private final TableDefinition table;
    private final List<SqlRule> rules;
    private final List<Conditions.Evaluator> evaluators;
    private final ViolationSink violationSink;

    /** {@code conditions} are those of the rules, in their order. */
    public RowRules(TableDefinition table, Conditions conditions, ViolationSink violationSink) {
        this.table = table;
        this.rules = table.rowRules();
        this.evaluators = conditions.evaluators();
        this.violationSink = violationSink;
    }

    /** Leaves the rows that break no rule or only a warning. {@code excluded} is given those that a rule leaves out. */
    public void check(Batch batch, Row.Sink excluded) throws IOException {
        List<BitSet> byRule = new ArrayList<>();
        BitSet broken = new BitSet();
        for (int i = 0; i < rules.size(); i++) {
            byRule.add(evaluators.get(i).falseRows(batch));
            broken.or(byRule.get(i));
        }
        Row row = new Row(batch);
        for (int at = broken.nextSetBit(0); at >= 0; at = broken.nextSetBit(at + 1)) {
            Severity gravest = report(row.at(at), byRule);
            broken.set(at, gravest != Severity.WARN);
            if (gravest == Severity.EXCLUDE) {
                excluded.accept(row);
            }
        }
        batch.remove(broken);
    }

    /** Returns the gravest severity. */
    private Severity report(Row row, List<BitSet> byRule) throws IOException {
        List<Violation> violations = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            SqlRule rule = rules.get(i);
            if (byRule.get(i).get(row.index())) {
                violations.add(ImmutableViolation.of(
                        row.origin(),
                        rule.name(),
                        rule.onViolation(),
                        ErrorCode.RULE_CHECK,
                        rule.description(),
                        rule.advice()));
            }
        }
        return violationSink.addOfRow(violations, Violations.show(table, row));
    }
}
