#include "ui/tools/verify_dialog.h"

#include "core/support/text.h"
#include "core/tools/shape_list.h"
#include "ui/session/session.h"
#include "ui/widgets/code_dialog.h"

#include <QFormLayout>
#include <QPushButton>

namespace ffti {

VerifyDialog::VerifyDialog(Session& session, QWidget& window)
    : ToolDialog(session, window, "verify", "Verify",
                 "Calls your code at many sizes, with several signals and levels, and says why it fails and from which "
                 "size."),
      engine_(new EngineChoice(settings(), session, "Choose…")),
      sizes_(addField(settings(), "Sizes", "", "Such as 2^1..2^12, or 6x10, 7x11", "the usual ones")),
      rank_(addChoice(settings(), "Usual sizes", {"1-D", "2-D", "3-D"},
                      std::min(session.experiment().transform.rank(), maxTransformedAxes) - 1)),
      precision_(addChoice(settings(), "Precision", {"Single", "Double"},
                           static_cast<int>(session.experiment().transform.precision))),
      pattern_(settings(), session.experiment().transform),
      tolerance_(addField(settings(), "Tolerance", "", "Agree up to this relative error, such as 1e-4", "rounding")) {
    auto* myCode = new QPushButton("My code…");
    myCode->setObjectName("verifyMyCode");
    myCode->setAutoDefault(false);
    settings().insertRow(1, QString(), myCode);
    connect(myCode, &QPushButton::clicked, this, [this, &session] { setUpCode(session); });
    connect(sizes_, &QLineEdit::textChanged, rank_, [this] { rank_->setEnabled(textOf(sizes_).empty()); });
    addReport();
    if (const EngineSpec* shown = session.experiment().b.engine(); shown != nullptr && !isBuiltIn(*shown))
        engine_->choose(*shown);
}

void VerifyDialog::setUpCode(Session& session) {
    Transform example = Transform::of(Kind::C2C, Shape(rank_->currentIndex() + 1, 8));
    try {
        if (!textOf(sizes_).empty())
            example.shape = parseShapeList(textOf(sizes_)).front();
        example = withShape(pattern_.pattern(), example.shape);
    } catch (const Error&) {
        // Running it will say what is wrong with the settings.
    }
    askForCode(*this, example, [this, &session](const EngineSpec& spec, const Transform& computed) {
        session.addEngine(spec);
        engine_->choose(spec);
        precision_->setCurrentIndex(static_cast<int>(computed.precision));
        pattern_.showKindOf(computed);
        run();
    });
}

ToolDialog::Work VerifyDialog::work() const {
    const auto chosen = engine_->chosen();
    if (!chosen)
        throw Error("set up yours with My code…, or choose an engine");
    VerifyRequest request{*chosen};
    if (!textOf(tolerance_).empty())
        request.tolerance = parseNumber(textOf(tolerance_), "the tolerance");
    if (request.tolerance && !isValidTolerance(*request.tolerance))
        throw Error("the tolerance must be above 0 and at most {}", largestAgreement);
    Transform pattern = pattern_.pattern();
    // A float can't hold every value of every number format.
    pattern.precision = chosen->options.format ? Precision::Double : static_cast<Precision>(precision_->currentIndex());
    const std::string list = textOf(sizes_);
    for (const Shape& shape : list.empty() ? defaultVerifyShapes(rank_->currentIndex() + 1) : parseShapeList(list))
        request.transforms.push_back(withShape(pattern, shape));
    return [request](const Progress& progress) { return ToolResult::of(verify(request, progress)); };
}

} // namespace ffti
