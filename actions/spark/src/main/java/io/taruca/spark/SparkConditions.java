package io.taruca.spark;

import static java.util.stream.Collectors.toList;

import io.taruca.check.Conditions;
import io.taruca.data.Batch;
import io.taruca.definition.TableDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.annotation.Nullable;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;

/** Evaluates conditions with Spark's own expressions, on any thread and without a session. */
final class SparkConditions implements Conditions {
    /** A thread interprets so many rows in less time than Spark's compiler takes to start. */
    static final int MOST_INTERPRETED_ROWS = 50_000;

    private static final long serialVersionUID = 1L;

    private final ExpressionSettings settings;
    private final ArrayList<Expression> negations;
    private final int width;
    private final AtomicInteger threads = new AtomicInteger();

    /** Those of the table's row rules. */
    SparkConditions(ExpressionSettings settings, TableDefinition table) {
        Map<String, String> byKey = new LinkedHashMap<>();
        table.rowRules().forEach(rule -> byKey.put(rule.key(), rule.check()));
        this.settings = settings;
        this.width = table.columns().size();
        this.negations = new ArrayList<>(
                settings.during(() -> new ExpressionResolver(table.inputSchema().fields()).negations(byKey)));
    }

    @Override
    public List<Evaluator> evaluators() {
        // Each thread and task must draw other random numbers.
        int partition = TaskContext.getPartitionId() + threads.getAndIncrement();
        // Expressions keep state, such as a date's parser, so each thread gets a copy as each of Spark's tasks does.
        SparkConditions own = settings.during(() -> SerializationUtils.clone(this));
        return own.negations.stream()
                .map(negation -> new OneCondition(own.settings, negation, width, partition))
                .collect(toList());
    }

    private static final class OneCondition implements Evaluator {
        private final ExpressionSettings settings;
        private final Expression negation;
        private final int width;
        private final int partition;
        private @Nullable BasePredicate predicate;
        private boolean compiled;
        private long rows;

        OneCondition(ExpressionSettings settings, Expression negation, int width, int partition) {
            this.settings = settings;
            this.negation = negation;
            this.width = width;
            this.partition = partition;
        }

        @Override
        public BitSet falseRows(Batch batch) {
            try {
                return settings.during(() -> evaluate(batch));
            } catch (Exception e) {
                throw Spark.failureOnRows(e);
            }
        }

        private BitSet evaluate(Batch batch) {
            BasePredicate broken = predicate();
            BatchRow row = new BatchRow(batch, width);
            BitSet found = new BitSet();
            for (int i = 0; i < batch.size(); i++) {
                if (broken.eval(row.at(i))) {
                    found.set(i);
                }
            }
            rows += batch.size();
            return found;
        }

        private BasePredicate predicate() {
            // One that counts rows or draws random numbers would begin again if it were compiled later.
            boolean compile = rows >= MOST_INTERPRETED_ROWS || !negation.deterministic();
            if (predicate == null || compile != compiled) {
                compiled = compile;
                predicate =
                        compile ? Predicate$.MODULE$.create(negation) : Predicate$.MODULE$.createInterpreted(negation);
                predicate.initialize(partition);
            }
            return predicate;
        }
    }
}
