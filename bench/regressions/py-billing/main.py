"""A billing run: reads usage, rates it, and writes invoices and a ledger."""
import base64, copy, csv, decimal, difflib, email.utils, html, io, json, pathlib, random, textwrap, uuid, zlib

PLANS = {"basic": {"rate": "0.12", "free": [10, 20]}, "pro": {"rate": "0.07", "free": [50, 90]}}


def make_usage():
    r = random.Random(5)
    return "\n".join('%d,"Customer %d <c%d@shop.example>",%s,%d,/data/%d/file%d.bin' % (
        i, i % 40, i % 40, r.choice(list(PLANS)), r.randrange(500), r.randrange(9), i) for i in range(400))


def money(amount):
    return "%.2f" % amount


def read_contact(text):
    return email.utils.parseaddr(text)[1]


def read_folder(path):
    return pathlib.PurePosixPath(path).parent.name


def read_usage(text):
    return [{"id": int(row[0]), "contact": read_contact(row[1]), "plan": row[2], "units": int(row[3]),
             "folder": read_folder(row[4])} for row in csv.reader(io.StringIO(text))]


def plan_of(item):
    return copy.deepcopy(PLANS[item["plan"]])


def rate(item):
    plan = plan_of(item)
    return decimal.Decimal(plan["rate"]) * max(item["units"] - plan["free"][0], 0)


def reference(item):
    return str(uuid.uuid5(uuid.NAMESPACE_URL, item["contact"] + str(item["id"])))


def describe(item):
    return textwrap.fill("Storage of %d units in folder %s, on the %s plan" % (item["units"], item["folder"], item["plan"]), 30)


def invoice_line(item):
    return "<tr><td>%s</td><td>%s</td></tr>" % (html.escape(describe(item)), money(item["amount"]))


def write_invoices(items):
    return "".join(invoice_line(item) for item in items)


def write_ledger(items):
    rows = [{"ref": reference(item), "amount": money(item["amount"])} for item in items]
    return base64.b64encode(zlib.compress(json.dumps(rows, indent=1).encode()))


def bill(text):
    items = read_usage(text)
    for item in items:
        item["amount"] = rate(item)
    return len(write_invoices(items)) + len(write_ledger(items))


def main():
    text = make_usage()
    for _ in range(70):
        bill(text)


main()
