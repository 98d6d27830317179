/* Writes a Report wherever the command line asks for it. */
#pragma once

#include "qa/arguments.h"

/* Writes --junit and --html. If one cannot be written, the report and the other one say so, and it returns false. */
bool report_write_files(Report *report, const BotArguments *arguments, const Catalog *catalog);

/* As a table, a list of cases or JSON. If stdout does not take it, the report says so, and it returns false. */
bool report_write_stdout(Report *report, const BotArguments *arguments);
