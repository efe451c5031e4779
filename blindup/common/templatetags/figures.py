from django import template

from blindup.common import formats

register = template.Library()
register.filter(formats.number)
register.filter(formats.money)
register.filter(formats.duration)
register.filter(formats.plain_amount)
register.filter("day", formats.day, expects_localtime=True)
