package problem

// OptionAttribute is the column that holds each option's own id, so that a rule can want or refuse an option by name.
// A table has it only when a rule needs it, and it is never shown.
const OptionAttribute = "option_id"
