from django import template

from blindup.common import formats
from clubs.display import tabs, words

register = template.Library()
register.filter(words.points)
register.filter(words.signed)
register.filter("day", formats.day, expects_localtime=True)
register.filter(words.knockouts)
register.filter(tabs.tab_of)
